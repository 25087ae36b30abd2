public class Decimals {
  public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    double total = 0;
    for (int i = 5 * in.nextInt(); i > 0; i--) total += in.nextDouble();
    // Under a Brazilian locale this Scanner would want "0,5".
    System.out.println("total " + Math.round(total * 2 * new java.util.Scanner("0.5").nextDouble()));
  }
}
